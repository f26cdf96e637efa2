import type { Stored } from './fake-store.ts';

export function matchesSelectors(object: Stored, query: URLSearchParams): boolean {
  const label = (key: string) => object.metadata.labels?.[key];
  const field = (path: string) => String(path.split('.').reduce((value: any, key) => value?.[key], object) ?? '');
  return matches(query.get('labelSelector'), label) && matches(query.get('fieldSelector'), field);
}

function matches(selector: string | null, valueOf: (key: string) => string | undefined): boolean {
  if (!selector) return true;
  return selector.split(/,(?![^(]*\))/).every((term) => {
    const parts = /^(!?)([\w./-]+)\s*(?:(==|=|!=|in\b|notin\b)\s*\(?([^)]*)\)?)?$/.exec(term.trim());
    if (!parts) throw new Error(`The fake API server cannot read the selector "${selector}"`);
    const [, not, key = '', operator, operand = ''] = parts;
    const value = valueOf(key);
    if (!operator) return (value === undefined) === (not === '!');
    const isListed = operand.split(',').some((each) => each.trim() === value);
    return operator === '!=' || operator === 'notin' ? !isListed : isListed;
  });
}
