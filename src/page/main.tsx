import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Pending } from './parts/pending.js';
import { useJob, useWorker } from './use-job.js';
import { Compare } from './views/compare.js';
import { Inspect } from './views/inspect.js';
import { TryHeader } from './views/try-header.js';
import { Vocabulary } from './vocabulary.js';

const VIEWS = [
  { id: 'try', title: 'Try a header', View: TryHeader },
  { id: 'inspect', title: 'Inspect', View: Inspect },
  { id: 'compare', title: 'Compare', View: Compare },
] as const;

function viewInAddress(): string {
  return VIEWS.find(({ id }) => location.hash.startsWith(`#${id}`))?.id ?? 'try';
}

function Page() {
  const vocabulary = useJob(useWorker(), 'vocabulary', null);
  const [current, setCurrent] = useState(viewInAddress);
  useEffect(() => addEventListener('hashchange', () => setCurrent(viewInAddress())), []);
  const visited = useRef(new Set<string>()).current.add(current);

  return (
    <>
      <header>
        <h1>frontmatter-decoder</h1>
        <nav aria-label="Views">
          {VIEWS.map(({ id, title }) => (
            <a key={id} href={`#${id}`} aria-current={id === current && 'page'}>
              {title}
            </a>
          ))}
        </nav>
        <p class="quiet">Runs in this page. Nothing is uploaded.</p>
        <ThemeButton />
      </header>
      <main>
        {vocabulary.state === 'done' ? (
          <Vocabulary.Provider value={vocabulary.value}>
            {/* A view that is left is only hidden, so that it keeps its files. */}
            {VIEWS.map(({ id, title, View }) => (
              <section key={id} aria-label={title} hidden={id !== current}>
                {visited.has(id) && <View />}
              </section>
            ))}
          </Vocabulary.Provider>
        ) : (
          <Pending reply={vocabulary} />
        )}
      </main>
    </>
  );
}

/** The page follows the system until this is pressed. */
function ThemeButton() {
  const [isDark, setDark] = useState(matchMedia('(prefers-color-scheme: dark)').matches);
  const toggle = (): void => {
    document.documentElement.style.colorScheme = isDark ? 'light' : 'dark';
    setDark(!isDark);
  };
  return (
    <button type="button" onClick={toggle}>
      {isDark ? 'Light' : 'Dark'} theme
    </button>
  );
}

// A browser would leave the page to show a file that is dropped beside a drop zone.
for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => {
    if (!(event.target instanceof HTMLInputElement && event.target.webkitdirectory)) event.preventDefault();
  });
}

render(<Page />, document.body.appendChild(document.createElement('div')));
