/** Takes files that are dropped anywhere in the window. While some hover, the body has the class `dropping`. */
export function onFileDrop(take: (files: File[]) => void, signal: AbortSignal): void {
  const { classList } = document.body;
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      classList.toggle('dropping', type === 'dragenter' || type === 'dragover');
      if (type === 'drop') take([...event.dataTransfer.files]);
    };
    document.addEventListener(type, listener, { signal });
  }
  signal.addEventListener('abort', () => classList.remove('dropping'));
}
