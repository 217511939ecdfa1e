// The file in the editor, and the link that holds it.

export interface Draft {
  readonly profile: string;
  readonly path: string;
  readonly text: string;
}

/** A browser sends no fragment to a server, so the text stays between those who have the link. */
export function linkTo({ profile, path, text }: Draft): string {
  return new URL(`#try?${new URLSearchParams({ profile, path, text })}`, location.href).href;
}

export function draftIn(fragment: string): Draft | undefined {
  const query = new URLSearchParams(/^#try\?(.*)/.exec(fragment)?.[1]);
  const [profile, path, text] = [query.get('profile'), query.get('path'), query.get('text')];
  // The editor has only LF, and the findings' places must agree with it.
  return profile === null || path === null || text === null
    ? undefined
    : { profile, path, text: text.replace(/\r\n?/g, '\n') };
}
