from django.urls import URLPattern

app_name = "preferans"
urlpatterns: list[URLPattern] = []
