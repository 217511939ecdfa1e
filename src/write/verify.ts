import { INTERNAL } from '../core/decoders/core.js';
import type { Profile } from '../core/decoders/profile.js';
import type { DecodeFailure } from '../core/diagnostics/diagnostic.js';
import { type DecodeInput, decodeRefusing, type Inspector, NEAR_MISSES, placedRoot } from '../decode.js';
import { readingsOf } from '../hosts/hosts.js';
import { resolveProfile } from '../hosts/profiles.js';

export type WriteResult = { readonly ok: true; readonly content: string } | DecodeFailure;

/** Gives the content only if it decodes, and its host would read it whole. */
export function verified(file: DecodeInput & { readonly content: string }): WriteResult {
  const inspectors = [...(file.strict ? NEAR_MISSES : []), misreadingsOf(resolveProfile(file.profile))];
  const result = decodeRefusing(inspectors, file);
  return result.ok ? { ok: true, content: file.content } : result;
}

function misreadingsOf(profile: Profile): Inspector {
  const inspections = readingsOf(profile).flatMap(({ remarks }) => remarks?.['host-misreads'] ?? []);
  return (document, fields) => {
    if (inspections.length === 0) return [];
    const { values, failedKeys } = profile[INTERNAL].read(placedRoot(document));
    const analysis = { role: { profile }, document, fields, values, failedKeys };
    return inspections
      .flatMap((inspect) => inspect(analysis))
      .map((remark) => ({ ...remark, code: 'host-misreads' }));
  };
}
