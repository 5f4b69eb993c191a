import type { core } from '$go/models';
import { createSubscriber } from 'svelte/reactivity';
import { asProblem, onTopic, type Topic } from './backend';

/** A value from a service that stays current. */
export interface Live<T> {
  /** Undefined until the first load. A later failure keeps the last value. */
  readonly value: T | undefined;
  readonly problem: core.Problem | undefined;
  reload(): Promise<void>;
}

/**
 * Loads a value when something on screen first reads it, and again on each update of the topic, for as long as it
 * is read. It may live in a component or a module: `const documents = live('documents', List)`.
 */
export function live<T>(topic: Topic | Topic[], load: () => Promise<T>): Live<T> {
  let value = $state.raw<T>();
  let problem = $state.raw<core.Problem>();
  let loading: Promise<void> | undefined;
  let stale = false;

  // One load at a time: answers cannot overtake each other, and a burst of updates costs two loads.
  async function loadWhileStale(): Promise<void> {
    while (stale) {
      stale = false;
      try {
        value = await load();
        problem = undefined;
      } catch (error) {
        problem = asProblem(error);
      }
    }
    loading = undefined;
  }

  function reload(): Promise<void> {
    stale = true;
    return (loading ??= Promise.resolve().then(loadWhileStale));
  }

  const follow = createSubscriber(() => {
    void reload();
    return onTopic(topic, reload);
  });

  return {
    get value() {
      follow();
      return value;
    },
    get problem() {
      follow();
      return problem;
    },
    reload,
  };
}
