FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN python -m venv /opt/musterhall
COPY requirements.txt /source/
RUN /opt/musterhall/bin/pip install -r /source/requirements.txt
COPY . /source/
RUN /opt/musterhall/bin/pip install --no-deps /source

FROM python:3.11-slim
LABEL org.opencontainers.image.title=Musterhall
# A new volume takes its owner from this folder. The program stays root's, so the app cannot change it.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data musterhall \
    && install -d -o musterhall -g musterhall -m 700 /data /data/backups
COPY --from=build /opt/musterhall /opt/musterhall
ENV PATH=/opt/musterhall/bin:$PATH PYTHONUNBUFFERED=1 MUSTERHALL_HOME=/data MUSTERHALL_ACCESS_LOG=1
USER musterhall
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The start period allows for the backup and the migrations of an upgrade.
HEALTHCHECK --interval=15s --timeout=10s --start-period=10m \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
CMD ["musterhall", "serve", "--host", "0.0.0.0", "--port", "8000"]
