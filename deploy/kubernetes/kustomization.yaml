apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: quiz
resources: [namespace.yaml, quiz.yaml, quiz-mcp.yaml]
configMapGenerator:
  - name: quiz-defaults
    namespace: quiz
    literals:
      - QUIZ_ALLOWED_HOSTS=quiz
      - QUIZ_LOG=json
      - QUIZ_METRICS_ADDR=0.0.0.0:9090
# Name your own registry here.
images:
  - { name: quizhall, newName: registry.example.org/quizhall, newTag: 0.2.0 }
  - { name: quizhall-mcp, newName: registry.example.org/quizhall-mcp, newTag: 0.1.0 }
