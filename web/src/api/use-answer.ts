// A hook that gives a component the answer to a call, or the error that it met.
import { useEffect, useRef, useState } from "preact/hooks";
import { language } from "../lib/i18n";
import {
  type AnswerOf,
  type ApiError,
  asApiError,
  type CallName,
  call,
  type RequestOf,
} from "./call";

export interface Asked<Answer> {
  /** To the current request, never to an earlier one. */
  answer: Answer | undefined;
  /** The newest answer of all, for what must not flicker while the next one comes. */
  last: Answer | undefined;
  error: ApiError | undefined;
  busy: boolean;
  retry(): void;
}

/** Asks again whenever the request, the language or `version` changes. Null asks nothing. */
export function useAnswer<Name extends CallName>(
  name: Name,
  request: RequestOf<Name> | null,
  version: unknown = null,
): Asked<AnswerOf<Name>> {
  const [tries, setTries] = useState(0);
  const [result, setResult] = useState<{
    key: string;
    answer?: AnswerOf<Name>;
    error?: ApiError;
  }>();
  const last = useRef<AnswerOf<Name> | undefined>(undefined);
  const key = JSON.stringify([name, request, language.value, version, tries]);

  useEffect(() => {
    if (request === null) return;
    let wanted = true;
    call(name, request).then(
      (answer) => wanted && setResult({ key, answer }),
      (error) => wanted && setResult({ key, error: asApiError(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);

  const current = result?.key === key ? result : undefined;
  if (current?.answer !== undefined) last.current = current.answer;
  return {
    answer: current?.answer,
    last: last.current,
    error: current?.error,
    busy: request !== null && current === undefined,
    retry: () => setTries((count) => count + 1),
  };
}
