import type { core } from '$go/models';

export type Screen = 'chat' | 'documents' | 'activity' | 'settings';
export type SettingsSection = 'general' | 'models' | 'servers' | 'safety' | 'capabilities' | 'memory' | 'health';

/** One file in the list of a run's changes. */
export interface FileChange {
  run: string;
  path: string;
}

const CONVERSATION = 'conversation';

/** What the window shows. */
class Navigation {
  screen = $state<Screen>('chat');
  section = $state<SettingsSection>('general');
  /** The open conversation, or '' for a new one. */
  conversation = $state(sessionStorage.getItem(CONVERSATION) ?? '');
  /** The side panel shows a passage, or a change. */
  source = $state.raw<core.Source>();
  change = $state.raw<FileChange>();
  /** Counts moves, so that the shell can react to one that leads to where the user already is. */
  moves = $state(0);

  go(screen: Screen): void {
    this.screen = screen;
    this.closePanel();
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
    [this.source, this.change] = [source, undefined];
  }

  showChange(change: FileChange): void {
    [this.source, this.change] = [undefined, change];
  }

  closePanel(): void {
    this.source = this.change = undefined;
  }
}

export const nav = new Navigation();

// A page that reloads comes back to its conversation.
addEventListener('pagehide', () => sessionStorage.setItem(CONVERSATION, nav.conversation));
