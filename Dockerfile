# Untested: see docs/deploying.md.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/clubsite uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/clubsite /opt/clubsite
RUN useradd --system clubsite && install -d -o clubsite -m 700 /data
ENV PATH=/opt/clubsite/bin:$PATH CLUBSITE_DATA_DIR=/data
USER clubsite
VOLUME /data
EXPOSE 8000
CMD ["clubsite", "serve", "--host", "0.0.0.0"]
