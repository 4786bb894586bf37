// The buttons that copy an invitation's links.

/** @param {HTMLButtonElement} button its value is the id of the field that holds the link */
function copy(button) {
  const field = document.getElementById(button.value);
  if (!(field instanceof HTMLTextAreaElement)) return;
  field.select();
  // A page that is not encrypted has no navigator.clipboard.
  button.textContent = document.execCommand('copy') ? 'Copied' : 'It is selected: copy it yourself';
}

for (const button of document.querySelectorAll('button')) button.addEventListener('click', () => copy(button));
