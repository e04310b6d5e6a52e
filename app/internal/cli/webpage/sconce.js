// Loads and runs a game on the page's first canvas. Whatever it shows is set as text, never as HTML.
async function startSconce(address, bytes) {
	const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
	const notice = element("div", { className: "sconce-notice", role: "status" });
	document.querySelector("canvas").before(notice);

	const end = (title, text, className = "") => {
		notice.classList.add("over");
		notice.replaceChildren(element("h1", { textContent: title }), element("p", { textContent: text, className }));
	};
	const offerAgain = () => notice.append(element("button", { textContent: "Start again", onclick: () => location.reload() }));

	if (!(await navigator.gpu?.requestAdapter().catch(() => null))) {
		return end("This page needs WebGPU", isSecureContext
			? "This browser does not offer it here. Try a recent Chrome, Edge, Firefox or Safari, with hardware acceleration on."
			: "Browsers offer it only to pages that come over HTTPS, or from localhost.");
	}

	const bar = element("progress", { max: bytes, value: 0 });
	const words = element("p", { textContent: "Loading" });
	notice.append(words, bar);
	try {
		const go = new Go();
		// The WebGPU binding looks for the program's memory in this global.
		globalThis.wasm = await WebAssembly.instantiateStreaming(download(), go.importObject);
		words.textContent = "Starting";
		const output = keepOutput();
		let status;
		go.exit = code => {
			status = code;
			// The GPU may still answer, and Go's script would throw at that.
			go._scheduledTimeouts.clear();
			go._resume = () => {};
		};
		await go.run(wasm.instance);
		if (status === 0) end("That's the end", "");
		else end("It has stopped", output(), "fault");
	} catch (error) {
		end("It could not be loaded", String(error), "fault");
	}
	offerAgain();

	// The response is made anew, so that the server need not know the type of a .wasm file.
	async function download() {
		const response = await fetch(address);
		if (!response.ok) throw new Error(`${address}: the server answered with status ${response.status}`);
		const counter = new TransformStream({
			transform(chunk, next) {
				bar.value += chunk.length;
				words.textContent = `Loading ${Math.floor(100 * bar.position)}%`;
				next.enqueue(chunk);
			},
		});
		return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
	}

	// A program's output goes to the console. Its last words are also why it stopped.
	function keepOutput() {
		const write = fs.writeSync, decoder = new TextDecoder();
		let kept = "", last = 0;
		fs.writeSync = (file, data) => {
			kept = ((performance.now() - last < 1000 ? kept : "") + decoder.decode(data)).slice(0, 4000);
			last = performance.now();
			return write(file, data);
		};
		return () => kept.trim();
	}
}
