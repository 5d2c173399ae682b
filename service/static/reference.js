const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.spec,
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});
