package desktop

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func TestOnlyAWindowThatWillNotEndIsAbandoned(t *testing.T) {
	for _, ends := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			w, abandoned := newWindow(), false
			close(w.quitAsked)
			if ends {
				close(w.ended)
			}
			w.abandonIfStuck(func() { abandoned = true })
			require.Equal(t, !ends, abandoned)
		})
	}
}
