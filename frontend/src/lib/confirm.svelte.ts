export interface Question {
  title: string;
  message: string;
  /** The verb on the button: "Delete". */
  action: string;
  danger?: boolean;
}

export const asking = $state<{ current?: Question & { answer: (yes: boolean) => void } }>({});

/** Asks a yes-or-no question in a dialog. */
export function confirm(question: Question): Promise<boolean> {
  asking.current?.answer(false);
  return new Promise((resolve) => {
    asking.current = {
      ...question,
      answer(yes) {
        asking.current = undefined;
        resolve(yes);
      },
    };
  });
}
