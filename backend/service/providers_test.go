package service

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/backend/model/provider"
	"hearth/tests/kit"
)

func withoutEnvironment(u *user) *user {
	u.Providers.env = nil
	return u
}

func TestWithNoModelPassagesAreStillFound(t *testing.T) {
	u := withoutEnvironment(newUser(t, llmtest.Say("On the third.")))
	done := u.ask("", "When is the rent due?", kit.WriteFile(t, u.home, "lease.md", "The rent is due on the third."))
	require.Equal(t, core.CodeNoModel, done.Problem.Code)
	require.Len(t, done.Sources, 1)

	require.NoError(t, u.Providers.Adopt(u.model.URL, llmtest.Model))
	require.NoError(t, u.Chats.Retry(done.Conversation, 0))
	require.Equal(t, "On the third.", u.await(core.EventDone).Text)
}

func TestARunningServerIsFoundAndAdoptedOnce(t *testing.T) {
	u := withoutEnvironment(newUser(t))
	dead := llmtest.Start(t)
	dead.Close()
	require.NoError(t, u.Settings.Set("setup.look_for", fmt.Sprintf(`[{"name":"Gone","url":%q},{"name":"LM Studio","url":%q}]`, dead.URL, u.model.URL)))
	require.Equal(t, []provider.Found{{Name: "LM Studio", URL: u.model.URL, Models: []string{llmtest.Model}}}, u.Providers.Discover())
	for range 2 {
		require.NoError(t, u.Providers.Adopt(u.model.URL, llmtest.Model))
	}
	require.Equal(t, Choices{Default: "lm-studio:scripted", Models: []Choice{{"lm-studio:scripted", "scripted", "LM Studio", false}}}, u.Providers.Choices())

	_, err := u.Providers.Save(ProviderForm{Name: "Gone", URL: dead.URL})
	require.Equal(t, core.CodeUnreachable, core.AsProblem(err).Code)
	require.Len(t, u.Providers.List(), 1)
}

func TestAConversationKeepsItsModelAndShowsWhenItLeft(t *testing.T) {
	u := withoutEnvironment(newUser(t, llmtest.Say("Hi.")))
	require.NoError(t, u.Providers.Adopt(u.model.URL, llmtest.Model))
	id := u.ask("", "Hello").Conversation

	cloud := llmtest.Start(t, llmtest.Say("Hi from afar."))
	server, err := u.Providers.Save(ProviderForm{Name: "Far", URL: cloud.URL, Model: "big:cloud"})
	require.NoError(t, err)
	require.NoError(t, u.Providers.Use("far:big:cloud"))
	u.ask(id, "Again")
	require.Empty(t, cloud.Requests(), "a new default leaves old conversations where they are")
	require.False(t, u.open(id).Conversation.Remote)

	require.NoError(t, u.Chats.SetModel(id, "far:big:cloud"))
	u.ask(id, "And you?")
	require.True(t, u.open(id).Conversation.Remote)

	require.NoError(t, u.Providers.Remove(server.ID))
	require.Contains(t, u.ask(id, "Still there?").Problem.Message, "far:big:cloud is not available")
}
