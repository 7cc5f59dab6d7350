/** Why a link cannot be played, in words for the visitor. */
export class SourceError extends Error {
  /**
   * @param retry Whether trying again could help.
   * @param downloadUrl Where the visitor can fetch the file by hand, to open it here afterwards.
   */
  constructor(
    message: string,
    readonly retry: boolean = false,
    readonly downloadUrl: string | null = null,
  ) {
    super(message);
  }
}
