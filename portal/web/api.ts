import { useCallback, useEffect, useState } from 'preact/hooks';

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly fields: { path: string; message: string }[] = [],
  ) {
    super(message);
  }
}

/** A path with those of its query's values that are set. */
export function withQuery(path: string, query: Record<string, string | number | boolean | undefined>): string {
  const pairs = Object.entries(query).filter(([, value]) => value);
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}${path.includes('?') ? '&' : '?'}${search}` : path;
}

export async function api<Result = void>(method: string, path: string, content?: object): Promise<Result> {
  const isFile = content instanceof File;
  const response = await fetch(`/api${isFile ? withQuery(path, { filename: content.name }) : path}`, {
    method,
    headers: content && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? content : JSON.stringify(content),
  }).catch(() => {
    throw new ApiError('The portal cannot be reached. Check your connection and try again.', 0);
  });
  // A proxy's error page is not JSON, and neither is an empty answer.
  const answer = await response.json().catch(() => undefined);
  if (response.ok) return answer;
  const message = answer?.error?.message ?? `The portal answered with error ${response.status}. Try again.`;
  throw new ApiError(message, response.status, answer?.error?.fields);
}

export interface Loading<Data> {
  data?: Data;
  error?: ApiError;
  reload(): void;
  set(data: Data): void;
}

/** Fetches `path`, and again when it, `body` or `version` changes. The last data stays on screen meanwhile. */
export function useLoad<Data>(
  path: string,
  { body, version }: { body?: object; version?: unknown } = {},
): Loading<Data> {
  const [state, setState] = useState<{ data?: Data; error?: ApiError }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    api<Data>(body ? 'POST' : 'GET', path, body).then(
      (data) => isCurrent && setState({ data }),
      (error) => isCurrent && setState({ error }),
    );
    return () => {
      isCurrent = false;
    };
  }, [path, body, version, attempt]);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  return { ...state, reload, set: (data) => setState({ data }) };
}
