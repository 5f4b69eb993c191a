package tool

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

type sample struct {
	Path  string   `json:"path"`
	Count int      `json:"count,omitempty"`
	Deep  bool     `json:"deep,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

func prepared(t *testing.T, arguments string) (got sample, err error) {
	_, err = New(Spec{Name: "look"}, func(_ context.Context, _ Env, in sample) (Action, error) {
		got = in
		return Action{}, nil
	}).Prepare(t.Context(), Env{}, arguments)
	return got, err
}

func TestHarmlessSlipsAreMended(t *testing.T) {
	for arguments, want := range map[string]sample{
		`{"path":"a","count":" 3 "}`:           {Path: "a", Count: 3},
		`{"path":"a","count":3.0}`:             {Path: "a", Count: 3},
		`{"path":2026,"deep":"True"}`:          {Path: "2026", Deep: true},
		`{"path":"a","tags":"x"}`:              {Path: "a", Tags: []string{"x"}},
		`{"path":"a","tags":"[\"x\", 7]"}`:     {Path: "a", Tags: []string{"x", "7"}},
		`{"path":"a","count":null}`:            {Path: "a"},
		`"{\"path\":\"a\"}"`:                   {Path: "a"},
		`{"path":"{\"stays\": \"a string\"}"}`: {Path: `{"stays": "a string"}`},
	} {
		got, err := prepared(t, arguments)
		require.NoError(t, err, arguments)
		require.Equal(t, want, got, arguments)
	}
}

func TestAnythingElseGoesBackWithWhatWasExpected(t *testing.T) {
	for arguments, cause := range map[string]string{
		`{"path":"a","size":3}`:       `no argument "size"`,
		``:                            `"path" is missing`,
		`{"path":null}`:               `path`,
		`{"path":"a","count":"many"}`: `count`,
		`{"path":"a","count":2.5}`:    `count`,
		`{"path":["a","b"]}`:          `path`,
		`{"path":"a"`:                 `not valid JSON`,
		`["a"]`:                       `JSON object`,
	} {
		_, err := prepared(t, arguments)
		problem := core.AsProblem(err)
		require.Contains(t, problem.Message, cause, arguments)
		require.Equal(t, `It expects {"path": string, "count": integer (optional), "deep": boolean (optional), "tags": array (optional)}.`, problem.Remedy)
	}
}

func TestOnlyOneUsableToolIsOfferedForAJob(t *testing.T) {
	missing := "Its program is not installed."
	registry := &Registry{}
	registry.Add(
		&Tool{Spec: Spec{Name: "first", Category: "A", Job: "print", Unavailable: func() string { return missing }}},
		&Tool{Spec: Spec{Name: "second", Category: "B", Job: "print"}},
		&Tool{Spec: Spec{Name: "third", Category: "C", Job: "print"}},
	)
	usable := func(off ...string) (names []string) {
		for _, tool := range registry.Usable(off) {
			names = append(names, tool.Name)
		}
		return names
	}
	require.Equal(t, []string{"second"}, usable())
	require.Equal(t, []string{"third"}, usable("B"))
	_, err := registry.Get("first", nil)
	require.ErrorContains(t, err, missing)

	missing = ""
	require.Equal(t, []string{"first"}, usable())
	_, err = registry.Get("second", nil)
	require.ErrorContains(t, err, "first does the same job")
}
