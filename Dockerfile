FROM python:3.11.13-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/moot && /opt/moot/bin/pip install --no-cache-dir "/source[temporal]"

FROM python:3.11.13-slim-bookworm
# llama.cpp needs OpenMP, and moot compiles a faster matrix product for it.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 gcc libc6-dev \
  && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --create-home moot && install -d -o moot -g moot /data /cache
COPY --from=build /opt/moot /opt/moot
ENV PATH=/opt/moot/bin:$PATH MOOT_HOME=/data MOOT_CACHE=/cache
USER 10001
WORKDIR /data
EXPOSE 8700
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
  CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8700/v1/ready')"]
ENTRYPOINT ["moot"]
CMD ["serve", "--host", "0.0.0.0"]
