export const PASSWORD = 'a long test password';

/** Talks to a portal as one browser or one program would. */
export class Client {
  cookie = '';

  constructor(
    public url: string,
    public key = '',
  ) {}

  /** `endpoint` is a method and a path. Bytes and strings go as a file, anything else as JSON. */
  async send(endpoint: string, content?: unknown, headers: Record<string, string> = {}) {
    const [method, path] = endpoint.split(/ (.*)/);
    const isFile = typeof content === 'string' || content instanceof Uint8Array;
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(this.cookie && { cookie: this.cookie }),
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...headers,
      },
      body: isFile ? (content as BodyInit) : JSON.stringify(content),
    });
    for (const cookie of response.headers.getSetCookie()) {
      if (cookie.includes('session_token')) this.cookie = cookie.split(';')[0];
    }
    const text = await response.text();
    const isJson = /^application\/json\b/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
  }

  /** The answer's body. Throws unless the request succeeded. */
  async ok(endpoint: string, content?: unknown) {
    const { status, text, body } = await this.send(endpoint, content);
    if (status >= 300) throw new Error(`${endpoint} answered ${status}: ${text}`);
    return body;
  }

  accept(link: string, account: { name?: string; email?: string } = {}) {
    return this.ok('POST /api/auth/accept-invitation', {
      token: new URL(link).hash.slice(1),
      password: PASSWORD,
      ...account,
    });
  }
}
