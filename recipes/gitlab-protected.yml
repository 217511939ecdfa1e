spec:
  inputs:
    mr: { default: "" }
    hash: { default: "" }
---
authority-gate:
  image: node:24
  timeout: 10 minutes
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $MR =~ /^[0-9]+$/
  variables:
    MR: $[[ inputs.mr ]]
    HASH: $[[ inputs.hash ]]
    GIT_DEPTH: 0
    TOOL: git+https://gitlab.com/OWNER/frontmatter-decoder.git#FULL_COMMIT_ID
  resource_group: authority-gate
  before_script:
    - apt-get update && apt-get install --yes jq
  script:
    - |
      prefix=$(mktemp -d)
      npm install --allow-git=root --prefix "$prefix" "$TOOL"
      tool=$prefix/node_modules/.bin/frontmatter-decoder
      "$tool" doctor
      git fetch --no-tags origin "refs/merge-requests/$MR/head"
      gate() { "$tool" gate --base HEAD --head FETCH_HEAD --approved "${HASH:-none}" "$@" || [[ $? == [13] ]]; }
      gate --format markdown > summary.md
      gate --format json --excerpt > decision.json

      api() { curl --fail --silent --show-error --header "PRIVATE-TOKEN: $GATE_TOKEN" --request "$1" "$CI_API_V4_URL/$2" "${@:3}"; }
      request="projects/$CI_PROJECT_ID/merge_requests/$MR"
      me=$(api GET user | jq .id)
      note=$(api GET "$request/notes?sort=asc&per_page=100" | jq --argjson me "$me" 'first(.[]
        | select(.author.id == $me and (.body | startswith("<!-- frontmatter-decoder gate -->"))) | .id)')
      if [[ $note ]]; then
        api PUT "$request/notes/$note" --data-urlencode body@summary.md
      else
        api POST "$request/notes" --data-urlencode body@summary.md
      fi
      if [[ $HASH ]]; then
        jq --exit-status --arg hash "$HASH" '.hash == $hash and .verdict != "block"' decision.json
        test "$(api GET "$request" | jq -r .target_branch)" = "$CI_DEFAULT_BRANCH"
        api PUT "$request/merge" --data "sha=$(jq -r .head decision.json)"
      fi
  artifacts:
    when: always
    paths: [summary.md, decision.json]
    expire_in: 90 days
