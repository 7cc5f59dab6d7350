/** The frame's first script. It imports nothing, so that it can keep the commands that come before the player does. */

declare global {
  interface Window {
    /** Gone once the player has taken them. */
    inbox?: MessageEvent[];
  }
}

window.inbox = [];
addEventListener("message", (event) => window.inbox?.push(event));

export {};
