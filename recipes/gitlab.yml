frontmatter-decoder:
  image: node:24
  timeout: 10 minutes
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
    TOOL: git+https://gitlab.com/OWNER/frontmatter-decoder.git#FULL_COMMIT_ID
  script:
    - |
      prefix=$(mktemp -d)
      npm install --allow-git=root --prefix "$prefix" "$TOOL"
      tool=$prefix/node_modules/.bin/frontmatter-decoder
      "$tool" check --ignore-unmatched
      "$tool" gate --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
