const domNode = document.getElementById("api-docs");

// The validator's badge would come from another host.
window.SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, tryItOutEnabled: true });
