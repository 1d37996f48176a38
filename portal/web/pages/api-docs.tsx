import { Download } from 'lucide-preact';
import { useLoad } from '../api.js';
import { Badge, Loaded, PageTitle, Section } from '../components/states.js';
import { useSession } from '../session.js';

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  allOf?: Schema[];
}

type Content = { content?: Record<string, { schema: Schema }> };

interface Operation {
  tags: string[];
  summary: string;
  description: string;
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Description {
  tags: { name: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

type Schemas = Description['components']['schemas'];

/** A schema in a notation close to TypeScript's. */
function outline(schema: Schema, known: Schemas, indent = ''): string {
  const inner = (part: Schema) => outline(part, known, indent);
  if (schema.$ref) return inner(known[schema.$ref.replace(/.*\//, '')]);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.anyOf) return schema.anyOf.map(inner).join(' | ');
  if (schema.allOf) return schema.allOf.map(inner).join(' & ');
  if (schema.items) return `[${inner(schema.items)}]`;
  if (!schema.properties) return [schema.type].flat().join(' | ');
  const lines = Object.entries(schema.properties).map(([name, property]) => {
    const comment = property.description ? `${indent}  // ${property.description}\n` : '';
    const mark = schema.required?.includes(name) ? '' : '?';
    return `${comment}${indent}  ${name}${mark}: ${outline(property, known, `${indent}  `)}\n`;
  });
  return `{\n${lines.join('')}${indent}}`;
}

export function ApiDocsPage() {
  const { site } = useSession();
  const description = useLoad<Description>('/openapi.json');
  const download = (
    <a class="button" href="/api/openapi.json" download>
      <Download /> OpenAPI 3.1
    </a>
  );
  return (
    <>
      <PageTitle title="API reference" lead="These pages use the same API that programs do." actions={download} />
      <Section isCard title="Getting started">
        <p>
          Create a key on your <a href="/account">account page</a>, and send it as a bearer token. Send a file as the
          request’s body, with its name in <code>filename</code>. Every failure has the form{' '}
          <code>{'{ error: { code, message, fields? } }'}</code>.
        </p>
        <pre>{`curl ${site.url}/api/extract \\\n  -H "Authorization: Bearer $KEY" \\\n  --json '{"text": "Tidal turbines turn ocean currents into power."}'`}</pre>
      </Section>
      <Loaded from={description}>
        {({ tags, paths, components }) =>
          tags.map(({ name }) => (
            <Section key={name} isCard title={name}>
              <div class="rows">
                {Object.entries(paths).flatMap(([path, methods]) =>
                  Object.entries(methods)
                    .filter(([, operation]) => operation.tags.includes(name))
                    .map(([method, operation]) => (
                      <Endpoint
                        key={method + path}
                        method={method}
                        path={path}
                        operation={operation}
                        known={components.schemas}
                      />
                    )),
                )}
              </div>
            </Section>
          ))
        }
      </Loaded>
    </>
  );
}

function Endpoint({
  method,
  path,
  operation,
  known,
}: {
  method: string;
  path: string;
  operation: Operation;
  known: Schemas;
}) {
  const query = operation.parameters?.filter((parameter) => parameter.in === 'query') ?? [];
  const querySchema: Schema = {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
  const describe = ({ content = {} }: Content) => {
    const [[type, media] = ['No content']] = Object.entries(content);
    return media && media.schema.type !== 'string' ? outline(media.schema, known) : type;
  };
  const [[status, response]] = Object.entries(operation.responses);
  const parts = {
    Query: query.length > 0 && outline(querySchema, known),
    Body: operation.requestBody && describe(operation.requestBody),
    [`Answer (${status})`]: describe(response),
  };
  return (
    <details class="endpoint">
      <summary>
        <Badge tone={method === 'get' ? 'info' : method === 'delete' ? 'bad' : 'good'}>{method.toUpperCase()}</Badge>
        <code>{path}</code>
        <span class="muted small">{operation.summary}</span>
      </summary>
      <div class="stack tight">
        <p class="small">{operation.description}</p>
        {Object.entries(parts).map(
          ([title, text]) =>
            text && (
              <div key={title}>
                <h3>{title}</h3>
                <pre>{text}</pre>
              </div>
            ),
        )}
      </div>
    </details>
  );
}
