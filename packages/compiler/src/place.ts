/** Where a repository and its cache are. */
export interface Place {
  root: string;
  cacheFolder: string | undefined;
}
