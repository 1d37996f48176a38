import { OpenAPIRegistry, OpenApiGeneratorV31, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import packageJson from '../../package.json' with { type: 'json' };
import { ACCESS, type Route } from './route.js';
import { ErrorBody } from './schemas.js';

export function describeApi(sections: Record<string, Route[]>): object {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'apiKey', { type: 'http', scheme: 'bearer' });
  for (const [tag, routes] of Object.entries(sections)) {
    for (const route of routes) registry.registerPath({ ...describeRoute(route), tags: [tag] });
  }
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: '3.1.0',
    info: { title: 'keysift portal', version: packageJson.version },
    tags: Object.keys(sections).map((name) => ({ name })),
  });
}

function describeRoute(route: Route): RouteConfig {
  const json = (schema: z.ZodType) => ({ 'application/json': { schema } });
  const bytes = (type: string) => ({ [type]: { schema: { type: 'string' as const, format: 'binary' } } });
  const sent = route.body ? json(route.body) : route.upload && bytes('application/octet-stream');
  const returned = route.returns ? json(route.returns) : route.produces && bytes(route.produces);
  const names = route.path.match(/(?<=:)\w+/g) ?? [];
  const isOpen = route.access === 'anyone' || route.access === 'probe';
  return {
    method: route.method.toLowerCase() as RouteConfig['method'],
    path: route.path.replace(/:(\w+)/g, '{$1}'),
    summary: route.summary,
    description: `Who may call it: ${ACCESS[route.access]}.`,
    security: isOpen ? [{}, { apiKey: [] }] : route.access === 'session' ? [] : [{ apiKey: [] }],
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      query: route.query,
      body: sent && { required: true, content: sent },
    },
    responses: {
      [returned ? (route.status ?? 200) : 204]: { description: 'Success', content: returned || undefined },
      default: { description: 'A refusal or a failure', content: json(ErrorBody) },
    },
  };
}
