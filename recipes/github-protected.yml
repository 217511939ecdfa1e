name: Authority gate
on: # zizmor: ignore[dangerous-triggers] No job checks out or runs the change.
  pull_request_target:
    branches: [main]
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created]
  merge_group:
permissions: {}
env:
  GH_REPO: ${{ github.repository }}
  GH_TOKEN: ${{ github.token }}
  NUMBER: ${{ github.event.pull_request.number || github.event.issue.number }}

jobs:
  judge:
    if: github.event_name != 'issue_comment' || (github.event.issue.pull_request && startsWith(github.event.comment.body, '/merge '))
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      merge: ${{ steps.gate.outputs.merge }}
    steps:
      - uses: actions/setup-node@v7 # zizmor: ignore[unpinned-uses]
        with:
          node-version: 24
      - name: Install before the checkout, whose .npmrc could interfere
        run: npm install --allow-git=root --prefix "$RUNNER_TEMP" "$TOOL"
        env:
          TOOL: git+https://github.com/OWNER/frontmatter-decoder.git#FULL_COMMIT_ID
      - uses: actions/checkout@v7 # zizmor: ignore[artipacked,unpinned-uses]
        with:
          ref: main
          fetch-depth: 0
      - id: gate
        env:
          COMMENT: ${{ github.event.comment.body }}
          COMMENTER: ${{ github.event.comment.user.login }}
          QUEUED: ${{ github.event.merge_group.head_sha }}
        run: |
          tool=$RUNNER_TEMP/node_modules/.bin/frontmatter-decoder
          "$tool" doctor
          hash=none
          if [[ $COMMENT =~ ^/merge\ ([0-9a-f]{64}) ]]; then
            role=$(gh api "repos/$GH_REPO/collaborators/$COMMENTER/permission" --jq .role_name)
            case $role in admin | maintain) hash=${BASH_REMATCH[1]} ;; esac
          fi
          git fetch --no-tags origin "${QUEUED:-refs/pull/$NUMBER/head}"
          gate() { "$tool" gate --base HEAD --head FETCH_HEAD --approved "$hash" "$@" || [[ $? == [13] ]]; }
          report=$RUNNER_TEMP/report
          mkdir "$report"
          gate --excerpt
          gate --format markdown > "$report/summary.md"
          gate --format json --excerpt > "$report/decision.json"
          if [[ $QUEUED ]]; then jq --exit-status '.verdict != "block"' "$report/decision.json"; fi
          jq -r --arg hash "$hash" 'select(.hash == $hash and .verdict != "block") | "merge=" + .head' \
            "$report/decision.json" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v7 # zizmor: ignore[unpinned-uses]
        with:
          name: report
          path: ${{ runner.temp }}/report
          retention-days: 90 # Bounds the audit trail.

  publish:
    needs: judge
    if: github.event_name != 'merge_group'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: gate
    concurrency: gate-${{ github.event.pull_request.number || github.event.issue.number }}
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v8 # zizmor: ignore[unpinned-uses]
        with:
          name: report
      - run: |
          ids=$(gh api --paginate "repos/$GH_REPO/issues/$NUMBER/comments" --jq '.[]
            | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- frontmatter-decoder gate -->"))) | .id')
          if [[ $ids ]]; then
            gh api --silent --method PATCH "repos/$GH_REPO/issues/comments/${ids%%$'\n'*}" --field body=@summary.md
          else
            gh api --silent --method POST "repos/$GH_REPO/issues/$NUMBER/comments" --field body=@summary.md
          fi
      - if: needs.judge.outputs.merge
        env:
          GH_TOKEN: ${{ secrets.MERGE_TOKEN }}
          HEAD_SHA: ${{ needs.judge.outputs.merge }}
        run: |
          test "$(gh api "repos/$GH_REPO/pulls/$NUMBER" --jq .base.ref)" = main
          gh pr merge "$NUMBER" --squash --match-head-commit "$HEAD_SHA"
