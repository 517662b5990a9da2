// Builds elements. A string always becomes text, never markup.

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

type Attributes = Record<string, string | number>;
export type Child = Node | string;

/** Shows each state that the extension sends. Returns the way to send it messages. */
export function connect<State, Message>(render: (state: State) => Child[]): (message: Message) => void {
  const extension = acquireVsCodeApi();
  let waiting: State | undefined;
  let shown = "";
  let isPressed = false;
  const draw = () => {
    // A button that is replaced while it is held down never gets its click.
    if (!waiting || isPressed || JSON.stringify(waiting) === shown) return;
    shown = JSON.stringify(waiting);
    const lists = () => Array.from(document.querySelectorAll("ul"));
    const scrolled = lists().map((list) => list.scrollTop);
    document.querySelector("main")!.replaceChildren(...render(waiting));
    lists().forEach((list, index) => (list.scrollTop = scrolled[index] ?? 0));
  };
  window.addEventListener("message", ({ data }: MessageEvent<State | undefined>) => {
    waiting = data || waiting;
    draw();
  });
  window.addEventListener("pointerdown", (event) => (isPressed = event.button === 0));
  for (const release of ["pointerup", "pointercancel"]) {
    window.addEventListener(release, () => {
      isPressed = false;
      setTimeout(draw); // after the click
    });
  }
  extension.postMessage({ type: "ready" });
  return (message) => extension.postMessage(message);
}

export function html(tag: string, attributes: Attributes, ...children: Child[]): Element {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): Element {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): Element {
  const element = html("button", attributes, ...children);
  // The second click of a double click would land on whatever the first one brought there.
  element.addEventListener("click", (event) => (event as MouseEvent).detail < 2 && onClick());
  return element;
}

/** A sentence of the server's, which has code in backticks. */
export function sentence(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export function fileName(uri: string): string {
  const name = uri.slice(uri.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // It is not UTF-8.
  }
}

function fill(element: Element, attributes: Attributes, children: Child[]): Element {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
