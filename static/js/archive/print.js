// Paper cannot be unfolded.
for (const details of document.querySelectorAll("details")) details.open = true;

document.getElementById("print").addEventListener("click", () => print());
