// Runs in the report. Without it every check is simply shown.
const form = document.querySelector('.filters');
const expand = form.querySelector('.expand');
const checks = [...document.querySelectorAll('.check')];

function filter() {
  const verdict = form.elements.verdict.value;
  const words = form.elements.text.value.toLowerCase().split(/\s+/);
  for (const check of checks) {
    const text = check.dataset.search.toLowerCase();
    check.hidden = !(['all', check.dataset.verdict].includes(verdict) && words.every((word) => text.includes(word)));
  }
  const shown = checks.filter((check) => !check.hidden).length;
  document.querySelector('.shown').textContent =
    shown === checks.length ? '' : `${shown || 'None'} of ${checks.length} checks shown`;
}

function reveal(hash) {
  const check = checks.find(({ id }) => [`#${id}`, `#${encodeURIComponent(id)}`].includes(hash));
  if (!check) return;
  form.reset();
  filter();
  check.open = true;
  check.scrollIntoView();
}

form.hidden = false;
form.addEventListener('input', filter);
form.addEventListener('submit', (event) => event.preventDefault());
expand.addEventListener('click', () => {
  const open = expand.textContent === 'Expand all';
  for (const check of checks) check.open = open;
  expand.textContent = open ? 'Collapse all' : 'Expand all';
});
document.addEventListener('click', (event) => reveal(event.target.closest('a[href^="#"]')?.hash));
addEventListener('hashchange', () => reveal(location.hash));
// A browser may restore the form's values on reload.
addEventListener('pageshow', filter);
reveal(location.hash);
