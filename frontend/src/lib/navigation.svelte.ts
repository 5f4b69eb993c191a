import type { core } from '$go/models';

export type Screen = 'chat' | 'documents' | 'settings';
export type SettingsSection = 'general' | 'models' | 'servers' | 'capabilities' | 'memory' | 'health';

const CONVERSATION = 'conversation';

/** What the window shows. */
class Navigation {
  screen = $state<Screen>('chat');
  section = $state<SettingsSection>('general');
  /** The open conversation, or '' for a new one. */
  conversation = $state(sessionStorage.getItem(CONVERSATION) ?? '');
  /** The passage in the side panel. */
  source = $state.raw<core.Source>();
  /** Counts moves, so that the shell can react to one that leads to where the user already is. */
  moves = $state(0);

  go(screen: Screen): void {
    this.screen = screen;
    this.source = undefined;
    this.moves++;
  }

  openSettings(section: SettingsSection = this.section): void {
    this.section = section;
    this.go('settings');
  }

  openConversation(id: string): void {
    this.conversation = id;
    this.go('chat');
  }

  newChat(): void {
    this.openConversation('');
  }

  showSource(source: core.Source | undefined): void {
    this.source = source;
  }
}

export const nav = new Navigation();

// A page that reloads comes back to its conversation.
addEventListener('pagehide', () => sessionStorage.setItem(CONVERSATION, nav.conversation));
