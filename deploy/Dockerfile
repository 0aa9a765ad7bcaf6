# Build from the project's root: docker build -f deploy/Dockerfile -t lugas .
FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 \
    LUGAS_HOME=/data \
    LUGAS_CACHE=/models \
    NUMBA_CACHE_DIR=/tmp/numba

RUN useradd --create-home --uid 10001 lugas \
    && install -d -o lugas -m 700 /data /models

# PyPI's torch brings gigabytes of CUDA libraries. Keep this pin equal to pyproject.toml's.
RUN pip install torch==2.13.0 --index-url https://download.pytorch.org/whl/cpu

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY handlers /src/handlers
COPY nlp /src/nlp
RUN pip install '/src[redis]'

USER lugas
WORKDIR /data
# Only the converted models are kept, not the downloads.
RUN HF_HOME=/tmp/hub lugas prepare && rm -rf /tmp/hub

VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h, os; \
c = h.HTTPConnection('127.0.0.1', int(os.environ.get('LUGAS_HEALTH_PORT') or 9477)); \
c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lugas"]
CMD ["serve"]
