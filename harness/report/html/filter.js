// Runs in the report. Without it every bug and check is simply shown.
const form = document.querySelector('.filters');
const expand = form.querySelector('.expand');
const cards = [...document.querySelectorAll('.entry')];
const sections = [...document.querySelectorAll('.entries')];
const { verdict, text } = form.elements;

// Whatever a card says can be searched for, but for its timeline, whose words are in nearly every card.
const wordsOf = new Map(
  cards.map((card) => {
    const parts = [...card.querySelectorAll('.badge, .title, .reason, .judgement strong, dd')];
    return [card, [card.dataset.search, ...parts.map((part) => part.textContent)].join(' ').toLowerCase()];
  }),
);

function filter() {
  const words = text.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    const { verdict: own, views = '' } = card.dataset;
    const inView = ['all', own, own !== 'pass' && 'not-passed', ...views.split(' ')].includes(verdict.value);
    card.hidden = !(inView && words.every((word) => wordsOf.get(card).includes(word)));
  }
  const counts = sections.map((section) => {
    const all = section.querySelectorAll('.entry').length;
    const shown = section.querySelectorAll('.entry:not([hidden])').length;
    section.hidden = shown === 0;
    return `${shown} of ${all} ${section.dataset.noun}${all === 1 ? '' : 's'}`;
  });
  const isNarrowed = cards.some((card) => card.hidden);
  document.querySelector('.shown').textContent = isNarrowed ? `Showing ${counts.join(' and ')}` : '';
  // What is found has to be right under the search.
  document.querySelector('.whole-run').hidden = isNarrowed;
}

// The address holds the view and the card that was opened last: #verdict=fail&q=job&jobs/pods-go, or any part of that.
function addressOf(card) {
  const view = new URLSearchParams({
    ...(verdict.value !== 'all' && { verdict: verdict.value }),
    ...(text.value && { q: text.value }),
  });
  return `#${[String(view), card?.id].filter(Boolean).join('&')}`;
}

function cardInAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  return cards.find(({ id }) => view.get(id) === '');
}

function followAddress() {
  const view = new URLSearchParams(location.hash.slice(1));
  form.reset();
  verdict.value = view.get('verdict') ?? 'all';
  text.value = view.get('q') ?? '';
  filter();
  const card = cardInAddress();
  if (card) card.open = true;
  if (card) card.scrollIntoView();
  else if (view.size > 0) form.scrollIntoView({ block: 'nearest' });
}

let isTyping = false;

function changeView({ target }) {
  // Back undoes a whole search, not a letter of it.
  history[isTyping && target === text ? 'replaceState' : 'pushState'](null, '', addressOf());
  isTyping = target === text;
  filter();
}

// On a click, which the keyboard raises too: "toggle" would also come from Expand all and from printing.
function nameInAddress(card) {
  if (!card.open) history.replaceState(null, '', addressOf(card));
  else if (card === cardInAddress()) history.replaceState(null, '', addressOf());
}

let openedToPrint = [];

form.hidden = false;
form.addEventListener('input', changeView);
form.addEventListener('submit', (event) => event.preventDefault());
for (const card of cards) card.querySelector('summary').addEventListener('click', () => nameInAddress(card));
expand.addEventListener('click', () => {
  const open = expand.textContent === 'Expand all';
  for (const card of cards) card.open = open;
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
  openedToPrint = [...document.querySelectorAll('details:not([open], .pass, .history)')];
  for (const details of openedToPrint) details.open = true;
});
addEventListener('afterprint', () => {
  for (const details of openedToPrint) details.open = false;
});
followAddress();
