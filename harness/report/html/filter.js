// Runs in the report. Without it every check is simply shown.
const form = document.querySelector('.filters');
const expand = form.querySelector('.expand');
const checks = [...document.querySelectorAll('.check')];
const { verdict, text } = form.elements;

function filter() {
  const words = text.value.toLowerCase().split(/\s+/);
  for (const check of checks) {
    const { verdict: own, search } = check.dataset;
    const views = ['all', own, own !== 'pass' && 'not-passed'];
    check.hidden = !(views.includes(verdict.value) && words.every((word) => search.toLowerCase().includes(word)));
  }
  const shown = checks.filter((check) => !check.hidden).length;
  document.querySelector('.shown').textContent =
    shown === checks.length ? '' : `${shown || 'None'} of ${checks.length} checks shown`;
}

// The address holds the view, as #verdict=fail&q=job, or names one check.
function followAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  form.reset();
  verdict.value = view.get('verdict') ?? 'all';
  text.value = view.get('q') ?? '';
  filter();
  const check = checks.find(({ id }) => view.get(id) === '');
  if (!check) return;
  check.open = true;
  check.scrollIntoView();
}

let isTyping = false;

function changeAddress({ target }) {
  const view = new URLSearchParams({ verdict: verdict.value, ...(text.value && { q: text.value }) });
  // Back undoes a whole search, not a letter of it.
  history[isTyping && target === text ? 'replaceState' : 'pushState'](null, '', `#${view}`);
  isTyping = target === text;
  filter();
}

let openedToPrint = [];

form.hidden = false;
form.addEventListener('input', changeAddress);
form.addEventListener('submit', (event) => event.preventDefault());
expand.addEventListener('click', () => {
  const open = expand.textContent === 'Expand all';
  for (const check of checks) check.open = open;
  expand.textContent = open ? 'Collapse all' : 'Expand all';
});
// A link to where the address already is changes nothing, and so raises no event.
document.addEventListener('click', ({ target }) => target.closest('a')?.href === location.href && followAddress());
addEventListener('hashchange', () => {
  isTyping = false;
  followAddress();
});
// A browser may restore the form's values on reload.
addEventListener('pageshow', followAddress);
addEventListener('beforeprint', () => {
  openedToPrint = checks.filter((check) => !check.open && check.dataset.verdict !== 'pass');
  for (const check of openedToPrint) check.open = true;
});
addEventListener('afterprint', () => {
  for (const check of openedToPrint) check.open = false;
});
followAddress();
