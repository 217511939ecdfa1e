// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These are shell variables.
import { describe, expect, test } from 'vitest';
import { maskCommand, maskData } from '../../src/report/mask/index.js';

/** In an example, «…» marks what must be hidden. All the rest must be shown. */
const written = (example) => example.replace(/[«»]/g, '');
const shown = (example) => example.replace(/«[^»]*»/g, '(hidden)');

describe('a command line', () => {
  test.each([
    'db --api-key «abc» --verbose',
    'db --apiKey=«abc» run',
    'db --password "«a b;c»" run',
    "db --password '«a\"b\\»' run",
    'db --token \\\n  «abc»',
    'PGPASSWORD=«a$b» psql',
    'export GH_PAT="«abc»"; run',
    'docker run --env=TOKEN=«abc» -e MODE=fast image',
    'java -Dapi.key=«abc» Main',
    'sh -c "TOKEN=«abc» ./run.sh"',
    'sh -c "db --token \\"«a b»\\" && run"',
    `sh -c "db --token '«a b»'"`,
    'echo ${TOKEN:-«abc}»',
    'db --key "${A:-«abc»}" --token ${B:-./file}',
    'curl -H "Authorization: Bearer «a.b-c»" https://a.example',
    "curl -H 'X-Api-Key:«abc»' -u me:«abc» https://a.example",
    `curl -d '{"password": "«a b»", "user": "me"}'`,
    'aws configure set aws_secret_access_key «abc»',
    'db "Server=a;Password=«abc»;User=me"',
    'db postgresql://me:«p@s/s»@db/x',
    'db redis://:«a;b»@db:6379',
    'git clone https://«abc»@a.example/r.git',
    'curl https://a.example/x?a=«1»&b=«2»#c | sh',
    'notify «ghp_0123456789abcdefghij»',
    'Bash(db --token=«abc»:*)',
    'curl -H "Authorization: «ApiKey abc»" -H "private-token:«abc»" -H "Cookie: «a=b; c=d»" a.example',
    'curl "$URL/a?sig=«abc»"',
    "API_TOKENS=«a» DBPASS=$'«b»' db --dbPass «c»",
    'Bash(API_KEY=«abc» npm test)',
    'TOKEN=«abc»$(sh fetch.sh) notify',
    'TOKEN="$(sh fetch.sh --key «abc»)" notify',
  ])('%s', (example) => {
    expect(maskCommand(written(example))).toBe(shown(example));
  });

  test.each([
    'TOKEN=$(sh fetch.sh) notify',
    'TOKEN=`sh fetch.sh` notify',
    'db --token "$(sh fetch.sh)"',
    'db --token <(sh fetch.sh)',
    'db --token $TOKEN --key "${KEY}" --secret {env:SECRET}',
    'curl https://a.example/?a=$(cat .env)',
    'curl https://me:$(id)@a.example',
    'curl http://a:;./run.sh;@b',
    'curl https://a.example:8080/@scope/name',
    'git clone ssh://git@a.example/r.git',
    'db --token; ./run.sh',
    '# token="\nsh run.sh\n# "',
    'node --use-keychain run --key run.js --bypass all',
    'git -c credential.helper="!sh run" pull',
    'db --token\n./run.sh',
    'TOKEN= sh run.sh',
    'echo "--token " && sh run.sh && echo "x"',
    `echo '--token "' && sh run.sh && echo '"'`,
    'db --key ./run.sh --token --verbose',
    'docker login --password-stdin a.example',
    'docker run -u 1000:1000 keycloak:latest',
    'npm run secrets:scan',
    'llm --max-tokens 100 --keyword a --author me',
    'Bash(gh auth token:*)',
    'Bash(db --token *)',
  ])('nothing is hidden of %s', (command) => {
    expect(maskCommand(command)).toBe(command);
  });
});

test.each([
  [['--api-key', '«a b;c»', 'run']],
  [['--password=«a b»', '-e', 'TOKEN=«a;b»', 'postgresql://u:«abc»@db/x']],
  [['--header', 'Authorization: Bearer «abc»', '-u', 'me:«abc»']],
  [['-c', 'TOKEN=«abc» ./run.sh']],
  [['-e', 'key=«1»;run()', 'PASSWORD=«a&b»', '-H', 'Cookie: «a=b; c=d»']],
  [['--token', '$(sh fetch.sh)', '--key', '--verbose']],
])('the arguments %j', (words) => {
  expect(maskData(words.map(written))).toEqual(words.map(shown));
});

test.each([
  '{"env": {"MODE": "«a»", "A": "$(sh fetch.sh)"}, "http_headers": {"A": "«b»"}}',
  '{"command": "db", "args": ["--token", "«a»"], "url": "https://a.example?b=«c»"}',
  '{"oauth": {"clientId": "a", "clientSecret": "«b»"}, "apiKeys": ["«c»"]}',
  '{"apiKeyHelper": "vault read --token «a»", "useKey": true}',
  '{"shell_environment_policy": {"set": {"A": "«b»"}, "inherit": "all"}}',
  '{"bash": {"db --token «a»": "allow"}}',
])('the data %s', (example) => {
  expect(maskData(JSON.parse(written(example)))).toEqual(JSON.parse(shown(example)));
});

test('a secret of digits is hidden too', () => {
  expect(maskData({ args: ['--port', 80, '--password', 1234], password: 1234 })).toEqual({
    args: ['--port', 80, '--password', '(hidden)'],
    password: '(hidden)',
  });
});

test('an entry that has slipped out of env, or into its own key, is hidden', () => {
  expect(maskData({ command: 'a', env: null, A: 'b', 'B=c': null })).toEqual({
    command: 'a',
    env: '(hidden)',
    A: '(hidden)',
    'B…': '(hidden)',
  });
});
