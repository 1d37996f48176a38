import type { User } from '../accounts/schemas.js';
import type { Database } from '../db/database.js';
import { listOf } from '../db/tables.js';
import { notFound, Refusal } from '../errors.js';
import { isStaff } from '../http/guard.js';
import type { ProfileRow } from './profiles.js';
import type { Profile } from './schemas.js';

const canEdit = (profile: ProfileRow, user?: User) => user?.role === 'admin' || user?.id === profile.userId;

/** Staff see every profile, since finding people is their work. Others see the public ones and their own. */
export function visibleProfiles(db: Database, user: User | undefined) {
  const all = db.selectFrom('researchers').selectAll('researchers');
  if (isStaff(user)) return all;
  return all.where(({ eb, or }) => or([eb('isPublic', '=', 1), ...(user ? [eb('userId', '=', user.id)] : [])]));
}

export async function getVisibleProfile(db: Database, id: string, user: User | undefined): Promise<ProfileRow> {
  const profile = await visibleProfiles(db, user).where('id', '=', id).executeTakeFirst();
  if (!profile) throw notFound('researcher');
  return profile;
}

export async function getEditableProfile(db: Database, id: string, user: User): Promise<ProfileRow> {
  const profile = await getVisibleProfile(db, id, user);
  if (!canEdit(profile, user)) throw new Refusal('forbidden', 'Only its owner or an administrator can do that.');
  return profile;
}

export function presentProfile(profile: ProfileRow, user: User | undefined): Profile {
  const isEditable = canEdit(profile, user);
  return {
    id: profile.id,
    name: profile.name,
    affiliation: profile.affiliation,
    bio: profile.bio,
    interests: listOf(profile.interests),
    isPublic: profile.isPublic === 1,
    isClaimed: profile.userId !== null,
    isFictional: profile.isFictional === 1,
    canEdit: isEditable,
    ...((isEditable || isStaff(user)) && { email: profile.email }),
    ...(isEditable && { wantsDigest: profile.wantsDigest === 1, rejectedInterests: listOf(profile.rejectedInterests) }),
  };
}
