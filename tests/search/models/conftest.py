"""Tiny untrained models, and a hub on this machine to fetch them from."""

import hashlib
import json
import shutil
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

REVISION = "5eed" * 10
ROLES = ("embedder", "reranker")


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A folder for each role, as a publisher would upload it."""
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    root = tmp_path_factory.mktemp("published")
    letters = [*string.ascii_lowercase, *string.digits]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    tokenizer = transformers.BertTokenizer(
        {token: at for at, token in enumerate(tokens)}, model_max_length=128
    )
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.2,
    )
    torch.manual_seed(1)
    models = {"bare": transformers.BertModel(config)}
    config.num_labels = 1
    models["reranker"] = transformers.BertForSequenceClassification(config)
    for name, model in models.items():
        model.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    embedder = SentenceTransformer(
        str(root / "bare"), prompts={"query": "q ", "document": "d "}, device="cpu"
    )
    embedder.save(str(root / "embedder"), create_model_card=False)
    return root


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Models switched on, with nothing cached anywhere and the hub out of bounds."""
    monkeypatch.delenv("UMPIRE_MODELS", raising=False)
    monkeypatch.setenv("UMPIRE_MODEL_CACHE", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub-home"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub-cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    return tmp_path / "models"


@pytest.fixture
def folders(cache, published, monkeypatch):
    for role in ROLES:
        monkeypatch.setenv(f"UMPIRE_{role.upper()}", str(published / role))


@pytest.fixture
def built(folders, cache, published):
    """The exports, made in this process by whichever test needs them first."""
    from rules_index.progress import silent
    from rules_index.search.models.builder import build_missing

    kept = published.with_name("built")
    if not kept.exists():
        build_missing(silent, 1)
        shutil.copytree(cache, kept)
    shutil.copytree(kept, cache, dirs_exist_ok=True)


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root = None
        self.state = "up"
        """Or "down", which hangs up; "silent", which never answers; "stalling", in mid-download."""
        self.requests = []
        self.stalled = threading.Event()
        self.closing = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, parts = self.server, urlsplit(self.path).path.split("/")
        hub.requests.append((self.command, parts[-1]))
        if hub.state == "silent":
            hub.closing.wait()
        if hub.state in ("down", "silent"):
            return
        listing = parts[1:3] == ["api", "models"]
        folder = hub.root and hub.root / parts[4 if listing else 2]
        if not folder or not folder.is_dir():
            self.send_error(404)
        elif listing:
            names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
            info = {
                "id": "/".join(parts[3:5]),
                "sha": REVISION,
                "siblings": [{"rfilename": n} for n in names],
            }
            self.send(json.dumps(info).encode())
        else:
            self.send(folder.joinpath(*parts[5:]).read_bytes())

    def do_HEAD(self):
        self.do_GET()

    def send(self, content):
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        if self.command == "HEAD":
            return
        if self.server.state == "stalling" and self.path.endswith(".safetensors"):
            self.wfile.write(content[:1000])
            self.server.stalled.set()
            self.server.closing.wait()
        else:
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(cache, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.delenv("HF_HUB_OFFLINE")
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for role in ROLES:
            monkeypatch.setenv(f"UMPIRE_{role.upper()}", f"tiny/{role}")
        yield server
        server.closing.set()
        server.shutdown()
