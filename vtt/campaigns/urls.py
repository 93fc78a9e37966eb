from django.urls import path

from . import views

urlpatterns = [path("account/sign-out", views.sign_out, name="sign_out")]
