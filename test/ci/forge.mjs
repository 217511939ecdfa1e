// Stands in for `gh` and `curl`, as far as the recipes use them. The forge's state is the JSON file in $FORGE.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const args = process.argv.slice(2);
const after = (option) => (args.includes(option) ? args[args.indexOf(option) + 1] : undefined);
const state = JSON.parse(readFileSync(process.env.FORGE, 'utf8'));
const BOT = { user: { login: 'github-actions[bot]' }, author: { id: 1 } };

const body = () => readFileSync(args.find((arg) => /^body=?@/.test(arg)).split('@')[1], 'utf8');

function merge(pinned) {
  if (pinned !== state.head) throw new Error('Head has moved');
  state.merged = pinned;
}

const ROUTES = [
  [
    /^GET .*\/collaborators\/(\w+)\/permission$/,
    (user) => ({ role_name: user === 'keeper' ? 'maintain' : 'read' }),
  ],
  [/^GET .*\/user$/, () => BOT.author],
  [
    /^GET .*\/(?:pulls|merge_requests)\/7$/,
    () => ({ base: { ref: state.target }, target_branch: state.target }),
  ],
  [/^GET .*\/7\/(?:comments|notes\?.*)$/, () => state.comments],
  [
    /^POST .*\/7\/(?:comments|notes)$/,
    () => state.comments.push({ ...BOT, id: state.comments.length, body: body() }),
  ],
  [
    /^(?:PATCH .*\/comments|PUT .*\/7\/notes)\/(\d+)$/,
    (id) => Object.assign(state.comments[id], { body: body() }),
  ],
  [/^PUT .*\/7\/merge$/, () => merge(after('--data').replace('sha=', ''))],
];

if (args[0] === 'pr') merge(after('--match-head-commit'));
else {
  const request = `${after('--method') ?? after('--request') ?? 'GET'} ${args.find((arg) => /^(repos|api)\//.test(arg))}`;
  const [pattern, answer] = ROUTES.find(([each]) => each.test(request));
  const input = JSON.stringify(answer(pattern.exec(request)[1]) ?? {});
  process.stdout.write(after('--jq') ? execFileSync('jq', ['-r', after('--jq')], { input }) : input);
}
writeFileSync(process.env.FORGE, JSON.stringify(state));
