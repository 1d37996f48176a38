import type { ComponentType } from 'preact';
import { LocationProvider, Route, Router, useLocation, useRoute } from 'preact-iso';
import { useLoad, withQuery } from './api.js';
import { Shell } from './components/shell.js';
import { Empty, Loaded, PageTitle } from './components/states.js';
import { AccountPage } from './pages/account.js';
import { AdminPage } from './pages/admin.js';
import { ApiDocsPage } from './pages/api-docs.js';
import { CallPage } from './pages/call.js';
import { EditCallPage, NewCallPage } from './pages/call-form.js';
import { ImportCallsPage } from './pages/call-import.js';
import { CallsPage, PeoplePage, SearchPage } from './pages/directory.js';
import { HomePage } from './pages/home.js';
import { JobsPage } from './pages/jobs.js';
import { PersonPage } from './pages/person.js';
import { EditProfilePage } from './pages/profile.js';
import { ForgotPasswordPage, InvitationPage, ResetPasswordPage, SignInPage, SignUpPage } from './pages/sign-in.js';
import { WorkbenchPage } from './pages/workbench.js';
import { isStaff, SessionContext, useSession } from './session.js';
import type { Site, User } from './types.js';

type Audience = (user: User) => boolean;

const anyAccount: Audience = () => true;

/** The server enforces access; an audience only spares others a page of errors. */
const PAGES: [path: string, page: ComponentType, audience?: Audience][] = [
  ['/', HomePage],
  ['/search', SearchPage],
  ['/calls', CallsPage],
  ['/calls/new', NewCallPage, isStaff],
  ['/calls/import', ImportCallsPage, isStaff],
  ['/calls/:id', CallPage],
  ['/calls/:id/edit', EditCallPage, isStaff],
  ['/people', PeoplePage],
  ['/people/:id', PersonPage],
  ['/people/:id/edit', EditProfilePage, anyAccount],
  ['/profile', EditProfilePage, (user) => user.researcherId !== null],
  ['/workbench', WorkbenchPage, anyAccount],
  ['/jobs', JobsPage, isStaff],
  ['/admin', AdminPage, (user) => user.role === 'admin'],
  ['/account', AccountPage, anyAccount],
  ['/docs', ApiDocsPage],
  ['/sign-in', SignInPage],
  ['/sign-up', SignUpPage],
  ['/forgot-password', ForgotPasswordPage],
  ['/reset-password', ResetPasswordPage],
  ['/invitation', InvitationPage],
];

export function App() {
  const site = useLoad<Site>('/site');
  const me = useLoad<{ user: User | null }>('/me');
  const draw = (site: Site, user: User | null) => (
    <SessionContext.Provider value={{ site, user, setUser: (next) => me.set({ user: next }) }}>
      <LocationProvider scope={/^\/(?!api\/)/}>
        <Shell>
          <Router>
            {[
              ...PAGES.map(([path, page, audience]) => (
                <Route key={path} path={path} component={Gate} page={page} audience={audience} />
              )),
              <Route key="missing" default component={MissingPage} />,
            ]}
          </Router>
        </Shell>
      </LocationProvider>
    </SessionContext.Provider>
  );
  return <Loaded from={site}>{(site) => <Loaded from={me}>{({ user }) => draw(site, user)}</Loaded>}</Loaded>;
}

function Gate({ page: Page, audience }: { page: ComponentType; audience?: Audience }) {
  const { user } = useSession();
  const { url } = useLocation();
  const { path } = useRoute();
  if (!audience || (user && audience(user))) return <Page key={path} />;
  if (user) return <Notice title="This page is not for your role">An administrator can change your role.</Notice>;
  return (
    <>
      <PageTitle title="Sign in to continue" />
      <Empty title="This page needs an account">
        <a class="button primary" href={withQuery('/sign-in', { next: url })}>
          Sign in
        </a>
      </Empty>
    </>
  );
}

function MissingPage() {
  return <Notice title="Page not found">The address may be mistyped, or the page may have been removed.</Notice>;
}

function Notice({ title, children }: { title: string; children: string }) {
  return (
    <>
      <PageTitle title={title} lead={children} />
      <a class="button" href="/">
        Go to the home page
      </a>
    </>
  );
}
