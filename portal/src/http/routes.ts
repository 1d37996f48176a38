import { adminRoutes } from '../accounts/admin-routes.js';
import { ownAccountRoutes } from '../accounts/own-routes.js';
import { signInRoutes } from '../accounts/sign-in-routes.js';
import { extractionRoutes } from '../extraction/routes.js';
import { jobRoutes } from '../jobs/routes.js';
import { fittingCallRoutes } from '../matches/researcher-routes.js';
import { matchRoutes } from '../matches/routes.js';
import { operationRoutes } from '../operations/routes.js';
import { opportunityRoutes } from '../opportunities/routes.js';
import { publicationRoutes } from '../researchers/publication-routes.js';
import { researcherRoutes } from '../researchers/routes.js';
import { jsonResponse, type Route, route } from './route.js';

let description: string | undefined;

const openApiRoute = route(
  { endpoint: 'GET /api/openapi.json', access: 'anyone', summary: 'This description', produces: 'application/json' },
  async () => {
    description ??= JSON.stringify((await import('./openapi.js')).describeApi(sections));
    return jsonResponse(description);
  },
);

const sections: Record<string, Route[]> = {
  Extraction: extractionRoutes,
  Jobs: jobRoutes,
  Opportunities: opportunityRoutes,
  Matches: [...matchRoutes, ...fittingCallRoutes],
  Researchers: [...researcherRoutes, ...publicationRoutes],
  Accounts: [...signInRoutes, ...ownAccountRoutes],
  Administration: adminRoutes,
  Operations: [...operationRoutes, openApiRoute],
};

export const routes = Object.values(sections).flat();
