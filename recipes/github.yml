name: frontmatter-decoder
on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # Retargeting fires only "edited".
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
permissions:
  contents: read
  pull-requests: read # To look for an approval.
jobs:
  frontmatter:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7 # zizmor: ignore[artipacked,unpinned-uses]
      - uses: OWNER/frontmatter-decoder@FULL_COMMIT_ID
      - uses: OWNER/frontmatter-decoder@FULL_COMMIT_ID
        with: { command: gate }
