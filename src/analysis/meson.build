analysis_dep = model_dep
