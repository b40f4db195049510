// A Chatbot takes no files, so one that is dropped on it is handed to the upload button.
for (const kind of ["dragover", "drop"]) document.addEventListener(kind, event => {
    if (!event.target.closest?.("#chat, #composer") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const input = document.querySelector("#composer input[type=file]");
    if (kind === "drop") {
        input.files = event.dataTransfer.files;
        input.dispatchEvent(new Event("change", {bubbles: true}));
    }
});

// Gradio puts a message's choices at its end, which is several screens below the question that offers them.
document.addEventListener("click", event => {
    const choice = event.target.closest?.("#chat .mf-choice");
    const buttons = choice ? [...document.querySelectorAll("#chat button.option")] : [];
    buttons.find(button => button.textContent.trim() === choice.textContent.trim())?.click();
});
