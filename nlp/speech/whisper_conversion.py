"""Download a Whisper model and convert it to CTranslate2. Runs as a process of its own."""

import shutil
import sys
from pathlib import Path

from huggingface_hub import snapshot_download

# Repositories hold the same weights in several formats; the first that is there is fetched.
WEIGHTS = ("model.bin", "model*.safetensors", "pytorch_model*.bin")


def convert(source: str, out: Path) -> None:
    folder = Path(source) if Path(source).is_dir() else _download(source)
    if (folder / "model.bin").is_file():
        shutil.copytree(folder, out, dirs_exist_ok=True)
        return
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer

    converter = TransformersConverter(str(folder), load_as_float16=True)
    converter.convert(str(out), quantization="int8", force=True)
    AutoTokenizer.from_pretrained(folder).save_pretrained(out)
    shutil.copy(folder / "preprocessor_config.json", out)


def _download(name: str) -> Path:
    for weights in WEIGHTS:
        folder = Path(snapshot_download(name, allow_patterns=["*.json", "*.txt", weights]))
        if any(folder.glob(weights)):
            return folder
    raise FileNotFoundError(f"{name} holds no Whisper weights")


if __name__ == "__main__":
    try:
        convert(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:  # The parent words the failure; a traceback would bury it.
        print(error)
        sys.exit(1)
