"""Using a page's form as a browser would."""


def send(client, page, **typed):
    """Send back the form that `page` shows, with `typed` in place of what its fields hold."""
    shown = {field.html_name: field.value() for field in page.context["form"]}
    data = {name: value for name, value in (shown | typed).items() if value is not None}
    return client.post(page.request["PATH_INFO"], data, follow=True)


def fill(client, path, **typed):
    return send(client, client.get(path), **typed)
