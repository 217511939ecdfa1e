// What several hosts ask of a file's name.

export const MARKDOWN_BUT_README = /^(?!(.*\/)?readme\.md$).*\.md$/is;

export const CAPITAL_SUFFIX = {
  when: /^(?!.*\.md$)/s,
  because: 'Only a name that ends in a lower-case .md is loaded.',
};
