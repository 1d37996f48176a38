import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Site, User } from './types.js';

export interface Session {
  site: Site;
  user: User | null;
  setUser(user: User | null): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('Pages must stand inside the session.');
  return session;
}

export const isStaff = (user: User | null) => user !== null && user.role !== 'researcher';

export const ROLE_NAMES = { researcher: 'Researcher', staff: 'Agency staff', admin: 'Administrator' };
