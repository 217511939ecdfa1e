// A host's keys mean more than JSON can say, such as which tools exist. So a schema only names the built-in profile
// that they come from. It does so in `$comment`, because strict validators refuse a keyword that they do not know.
import type { Profile } from '../core/decoders/profile.js';
import { isProfileName, profiles } from '../hosts/profiles.js';

const PREFIX = 'From the frontmatter-decoder profile ';

export function originComment({ name }: Profile<unknown>): { readonly $comment: string } {
  return { $comment: PREFIX + name };
}

export function originOf({ $comment = '' }: { readonly $comment?: string }): Profile | undefined {
  const name = $comment.slice(PREFIX.length);
  return $comment.startsWith(PREFIX) && isProfileName(name) ? profiles[name] : undefined;
}
