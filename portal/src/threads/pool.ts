import { Piscina } from 'piscina';
import { asRefusal, type ErrorCode, overloaded, Refusal } from '../errors.js';
import { portalPath } from '../paths.js';

type Tasks = Record<string, (input: never) => unknown>;
type Reply = { value: unknown } | { refusal: { code: ErrorCode; message: string } };

/** A thread's default export. Errors lose their class between threads, so refusals travel as values. */
export function serveTasks(tasks: Tasks) {
  return async ({ name, input }: { name: string; input: never }): Promise<Reply> => {
    try {
      return { value: await tasks[name](input) };
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal) throw error;
      return { refusal: { code: refusal.code, message: refusal.message } };
    }
  };
}

type PoolOptions = ConstructorParameters<typeof Piscina>[0] & { maxWaiting?: number };

/** Worker threads that run the tasks of one built file. A thread that dies is replaced. */
export class ThreadPool<Served extends Tasks> {
  private readonly piscina: Piscina;
  private readonly maxWaiting: number;

  constructor(entry: string, { maxWaiting = Infinity, ...options }: PoolOptions) {
    this.maxWaiting = maxWaiting;
    // With atomics, an idle thread's event loop stands still, and its sockets and timers with it.
    this.piscina = new Piscina({
      filename: portalPath(`dist/${entry}.js`),
      atomics: 'disabled',
      recordTiming: false,
      ...options,
    });
    // A thread that fails between tasks has no caller to tell; the next task gets a new thread.
    this.piscina.on('error', () => {});
  }

  /** Aborting `signal` ends the thread, so it stops even a task that never yields. */
  async run<Name extends keyof Served & string>(
    name: Name,
    input: Parameters<Served[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    if (this.piscina.queueSize >= this.maxWaiting) throw overloaded();
    const reply: Reply = await this.piscina.run({ name, input }, { signal });
    if ('refusal' in reply) throw new Refusal(reply.refusal.code, reply.refusal.message);
    return reply.value as Awaited<ReturnType<Served[Name]>>;
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
