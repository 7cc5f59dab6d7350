const form = document.querySelector("form");
const cards = [...document.querySelectorAll("article")].map((card) => [card, card.textContent.toLowerCase()]);

function filter() {
  const words = form.elements.words.value.toLowerCase().split(/\s+/);
  for (const [card, text] of cards) {
    card.hidden = !card.classList.contains(form.elements.filter.value) || !words.every((word) => text.includes(word));
  }
  document.querySelector("output").value = cards.filter(([card]) => !card.hidden).length;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// Going back to the page restores the form, but not what it hid.
addEventListener("pageshow", filter);
