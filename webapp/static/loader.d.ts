/** What loader.js gives the page. */
declare var oyako: {
  /** A module's exports, the text of a style or of art, or a language's texts; by path in static/. */
  load(path: string): Promise<any>;
  /** A bundle calls it with its files. */
  define(bundle: Record<string, unknown>): void;
  /** Sent in place of a bundle of a version that the server no longer has. */
  outdated(): void;
};
