import { Mail, Pencil } from 'lucide-preact';
import { useRoute } from 'preact-iso';
import { useLoad } from '../api.js';
import { PersonBadges, PublicationRow } from '../components/cards.js';
import { Chips, Paged } from '../components/lists.js';
import { Empty, Loaded, PageTitle, Section } from '../components/states.js';
import type { Profile, Publication } from '../types.js';

export function PersonPage() {
  const path = `/researchers/${encodeURIComponent(useRoute().params.id)}`;
  const loading = useLoad<Profile>(path);
  const facts = (person: Profile) => (
    <div class="row facts">
      {person.affiliation && <span>{person.affiliation}</span>}
      {person.email && (
        <span>
          <Mail /> <a href={`mailto:${person.email}`}>{person.email}</a>
        </span>
      )}
      <PersonBadges person={person} />
    </div>
  );
  const editLink = (person: Profile) => (
    <a class="button" href={`/people/${person.id}/edit`}>
      <Pencil /> Edit
    </a>
  );
  return (
    <Loaded from={loading} isPage>
      {(person) => (
        <>
          <PageTitle title={person.name} lead={facts(person)} actions={person.canEdit && editLink(person)} />
          <div class="columns with-aside">
            <div class="stack">
              {person.bio && (
                <Section isCard title="About">
                  <p class="prose" dir="auto">
                    {person.bio}
                  </p>
                </Section>
              )}
              <Section isCard title="Publications">
                <Paged<Publication>
                  path={`${path}/publications`}
                  noun="publications"
                  layout="rows"
                  empty={<Empty title="No publications are listed" />}
                >
                  {(paper) => <PublicationRow key={paper.id} paper={paper} />}
                </Paged>
              </Section>
            </div>
            <Section isCard title="Interests">
              {person.interests.length > 0 ? <Chips phrases={person.interests} /> : <p class="muted">None stated.</p>}
            </Section>
          </div>
        </>
      )}
    </Loaded>
  );
}
