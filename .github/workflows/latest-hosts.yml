# Hosts release every week. This fails with each fact that no longer holds, and each key, event or tool that is new.
name: Latest hosts
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  try:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        host: [claude, codex, copilot, gemini, opencode]
    steps:
      - uses: actions/checkout@v7 # zizmor: ignore[unpinned-uses]
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7 # zizmor: ignore[unpinned-uses]
        with:
          node-version: 24
      - name: Allow the namespaces in which the hosts run without a network
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --ignore-scripts
      - run: npm run test:hosts -- --latest "$HOST"
        env:
          HOST: ${{ matrix.host }}
