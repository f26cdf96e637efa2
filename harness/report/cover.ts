import type { Headline } from './headline.ts';
import type { Markup } from './html/markup.ts';

/** What a certification puts at the top of a run's reports. */
export interface Cover {
  /** In the place of the run's own. */
  headline: Headline;
  product?: string;
  html: Markup;
  markdown: string[][];
}
