import { CircleUser, Menu, Search, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api } from '../api.js';
import logo from '../logo.svg';
import { isStaff, useSession } from '../session.js';
import { Action } from './actions.js';
import { Toasts } from './toasts.js';

export function Shell({ children }: { children: ComponentChildren }) {
  const { site, user, setUser } = useSession();
  const { path, route } = useLocation();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);

  // A new page takes the focus, as it would after a full load.
  useEffect(() => {
    setMenuOpen(false);
    if (shownPath.current !== path) main.current?.focus({ preventScroll: true });
    shownPath.current = path;
  }, [path]);

  const link = (href: string, label: ComponentChildren, className?: string) => (
    <a href={href} class={className} aria-current={path.startsWith(href) ? 'page' : undefined}>
      {label}
    </a>
  );
  async function signOut() {
    await api('POST', '/auth/sign-out');
    setUser(null);
    route('/');
    setMenuOpen(false);
  }

  return (
    <>
      <header class="site-header">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <div class="container">
          <a class="brand" href="/">
            <img src={logo} alt="" width={28} height={28} />
            {site.name}
          </a>
          <button
            type="button"
            class="menu-toggle quiet"
            aria-label="Menu"
            aria-expanded={isMenuOpen}
            onClick={() => setMenuOpen(!isMenuOpen)}
          >
            {isMenuOpen ? <X /> : <Menu />}
          </button>
          <nav aria-label="Main" class={isMenuOpen ? 'open' : undefined}>
            {link('/calls', 'Calls')}
            {link('/people', 'People')}
            {user?.researcherId && link('/profile', 'My profile')}
            {user && link('/workbench', 'Workbench')}
            {isStaff(user) && link('/jobs', 'Jobs')}
            {user?.role === 'admin' && link('/admin', 'Administration')}
            {link('/search', [<Search key="icon" />, 'Search'], 'pushed')}
            {user ? link('/account', [<CircleUser key="icon" />, 'Account']) : link('/sign-in', 'Sign in')}
            {user && (
              <Action class="quiet" run={signOut}>
                Sign out
              </Action>
            )}
            {!user && site.signUp && link('/sign-up', 'Join as a researcher', 'button primary')}
          </nav>
        </div>
      </header>
      <main ref={main} tabIndex={-1} class="container stack loose">
        {children}
      </main>
      <footer class="site-footer">
        <div class="container row between">
          <span>{site.name} runs on keysift.</span>
          <a href="/docs">API reference</a>
        </div>
      </footer>
      <Toasts />
    </>
  );
}
